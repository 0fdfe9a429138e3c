export function page(title: string, ...parts: readonly string[]): string {
  const notice = '<!-- `npm run docs` writes this page from the source. Edit that. -->';
  return `${[notice, `# ${title}`, ...parts.filter(Boolean)].join('\n\n')}\n`;
}

/** Not padded, so that a change to one row is a change to one line. Nothing if there are no rows. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return '';
  const cell = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
