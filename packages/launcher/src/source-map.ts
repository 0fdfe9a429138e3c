export interface SourceMap {
  /** URLs: absolute for files, relative for text that has no file. */
  readonly sources: readonly string[];
  readonly sourcesContent: readonly (string | null)[];
}

const marker = '\n//# sourceMappingURL=data:application/json;base64,';

export function attachSourceMap(code: string, map: SourceMap): string {
  return code + marker + Buffer.from(JSON.stringify(map)).toString('base64');
}

/** The text of each source, by its URL. A bundle that was made by other means may name none. */
export function readSources(code: string): Map<string, string> {
  try {
    const encoded = code.slice(code.lastIndexOf(marker) + marker.length);
    const { sources, sourcesContent } = JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMap;
    return new Map(sources.map((source, index) => [source, sourcesContent[index] ?? '']));
  } catch {
    return new Map();
  }
}
