export function isBatch({ vertices }: { readonly vertices: readonly { readonly stage?: number }[] }): boolean {
  return vertices.at(0)?.stage !== undefined;
}
