/** Something that whoever runs Versus can mend. It is shown as one line, with no stack trace. */
export class HostError extends Error {}
