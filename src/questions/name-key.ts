/** A name without its case, its Unicode form and its spacing. */
export function nameKeyOf(name: string): string {
  // Upper case first, so that "ß" meets "SS" and a final sigma meets the ordinary one.
  return name.normalize('NFKC').toUpperCase().toLowerCase().normalize('NFKC').replace(/\s+/g, ' ').trim();
}
