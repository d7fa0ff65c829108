/** Takes the place of core in the guest's bundle, which goes into a command line and so must be small. */
export class BuildloopError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
