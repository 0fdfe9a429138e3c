const CONNECTION_CODE =
  /\b(ECONN(REFUSED|RESET|ABORTED)|ETIMEDOUT|ESOCKETTIMEDOUT|EPIPE|E(HOST|NET)(UNREACH|DOWN)|ENOTFOUND|EAI_AGAIN|UND_ERR_(\w+_TIMEOUT|SOCKET)|ENOSPC)\b/;
const TELLING_MESSAGE =
  /\b(HTTP( error)?|status( code)?)[ :=]+(429|5\d\d)\b|\btimed out\b|\b(connect(ion)?|request|socket|read) timeout\b|\bconnection (refused|reset|terminated)\b|\bsocket hang up\b|\b(service unavailable|too many requests|bad gateway|gateway timeout)\b/i;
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

/** Whether an error says that something outside is down, slow, full or overloaded, and so may pass by itself. */
export function isOutage(error: unknown, depth = 0): boolean {
  if (typeof error !== 'object' || error === null || depth > MAX_CAUSES) return false;
  const { name, code, message, status, statusCode, response, cause, errors } = error as ErrorParts;
  // A parser's message quotes its input, which may be a log line about an outage.
  const isAboutData = name === 'SyntaxError' || name === 'UsageError';
  return (
    name === 'TimeoutError' ||
    (typeof code === 'string' && CONNECTION_CODE.test(code)) ||
    [status, statusCode].some(
      (value) => typeof value === 'number' && (value === 429 || (value >= 500 && value < 600)),
    ) ||
    (!isAboutData && typeof message === 'string' && tellsOfOutage(message)) ||
    [response, cause, ...(Array.isArray(errors) ? (errors as unknown[]) : [])].some((inner) =>
      isOutage(inner, depth + 1),
    )
  );
}

function tellsOfOutage(message: string): boolean {
  return CONNECTION_CODE.test(message) || TELLING_MESSAGE.test(message);
}
