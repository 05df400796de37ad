/** As Postgres reads it, whatever `standard_conforming_strings` says. */
export function sqlLiteral(value: unknown): string {
  if (value === null) return 'NULL';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'bigint' || (typeof value === 'number' && Number.isFinite(value))) {
    // After a minus sign, a bare negative number would start a comment.
    return value < 0 ? `(${value})` : `${value}`;
  }
  if (typeof value !== 'string' || value.includes('\0'))
    throw new Error('sql_literal() takes text without NUL, a number, true, false or null');
  const quoted = `'${value.replace(/['\\]/g, '$&$&')}'`;
  return value.includes('\\') ? ` E${quoted}` : quoted;
}

export function sqlIdentifier(name: string): string {
  // Postgres would cut a longer name short, and two could become one.
  if (name === '' || name.includes('\0') || Buffer.byteLength(name) > 63)
    throw new Error('sql_ident() takes a name of 1 to 63 bytes, without NUL');
  return `"${name.replaceAll('"', '""')}"`;
}
