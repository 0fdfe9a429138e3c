const CONNECTION_CODE =
  /\b(ECONN(REFUSED|RESET|ABORTED)|ETIMEDOUT|ESOCKETTIMEDOUT|EPIPE|E(HOST|NET)(UNREACH|DOWN)|ENOTFOUND|EAI_AGAIN|UND_ERR_(\w+_TIMEOUT|SOCKET)|ENOSPC)\b/;
const TELLING_MESSAGE =
  /\b(HTTP( error)?|status( code)?)[ :=]+(429|5\d\d)\b|\btimed out\b|\b(connect(ion)?|request|socket|read) timeout\b|\bconnection (refused|reset|terminated)\b|\bsocket hang up\b|\b(internal server error|service unavailable|too many requests|bad gateway|gateway timeout)\b/i;
const MAX_CAUSES = 8;

interface ErrorParts {
  readonly name?: unknown;
  readonly code?: unknown;
  readonly message?: unknown;
  readonly status?: unknown;
  readonly statusCode?: unknown;
  readonly response?: unknown;
  readonly cause?: unknown;
  readonly errors?: unknown;
}

/**
 * Whether an error says that something outside is down, slow, full or overloaded, and so may pass by itself.
 * Words of its message that are also in `quoted` do not count.
 */
export function isOutage(error: unknown, quoted = '', depth = 0): boolean {
  if (typeof error !== 'object' || error === null || depth > MAX_CAUSES) return false;
  const { name, code, message, status, statusCode, response, cause, errors } = error as ErrorParts;
  // A parser's message quotes its input, which may be a log line about an outage.
  // So does a refusal's, such as a 400.
  const isAboutData =
    name === 'SyntaxError' ||
    name === 'UsageError' ||
    (typeof status === 'number' && status >= 400 && status < 500 && status !== 408);
  return (
    name === 'OutageError' ||
    name === 'TimeoutError' ||
    (typeof code === 'string' && CONNECTION_CODE.test(code)) ||
    [status, statusCode].some(
      (value) => typeof value === 'number' && (value === 429 || (value >= 500 && value < 600)),
    ) ||
    (!isAboutData && typeof message === 'string' && tellsOfOutage(message, quoted)) ||
    [response, cause, ...(Array.isArray(errors) ? (errors as unknown[]) : [])].some((inner) =>
      isOutage(inner, quoted, depth + 1),
    )
  );
}

function tellsOfOutage(message: string, quoted: string): boolean {
  const [words] = CONNECTION_CODE.exec(message) ?? TELLING_MESSAGE.exec(message) ?? [];
  return words !== undefined && !quoted.includes(words);
}
