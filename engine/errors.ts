export type ErrorCode =
  | 'invalid_request'
  | 'too_large'
  | 'off_map'
  | 'no_route'
  | 'invalid_extract'
  | 'invalid_map'
  | 'invalid_closures'
  | 'not_found'
  | 'busy';

/** A failure that the caller can act on. The message says what to change. */
export class MilepostError extends Error {
  override readonly name = 'MilepostError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Further members of the HTTP problem document, such as the index of the `point` at fault. */
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
