export const EXIT = {
  done: 0,
  bug: 1,
  badInput: 2,
  gateFailed: 3,
  gateInconclusive: 4,
  pending: 5,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends a command before its work is done, with a message that is no error. */
export class EarlyExit extends Error {
  constructor(
    message: string,
    readonly exitCode: ExitCode,
  ) {
    super(message);
  }
}
