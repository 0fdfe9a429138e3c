interface Looping {
  readonly id: string;
  readonly feedback?: readonly { readonly id: string }[];
}

/** The heads of the loops that a vertex feeds back to. Such an edge is laid out as an input, and drawn backwards. */
export function headsFedBy(id: string, vertices: readonly Looping[]): string[] {
  return vertices.flatMap((head) => (head.id !== id && head.feedback?.some((edge) => edge.id === id) ? head.id : []));
}
