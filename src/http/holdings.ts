/** How many of something, such as sockets, each address holds on this process just now. */
export class Holdings {
  private readonly counts = new Map<string, number>();

  constructor(private readonly most: number) {}

  isFull(address: string): boolean {
    return (this.counts.get(address) ?? 0) >= this.most;
  }

  /** Returns the function that gives it back, to be called once. */
  take(address: string): () => void {
    this.add(address, 1);
    return () => this.add(address, -1);
  }

  private add(address: string, change: number): void {
    const count = (this.counts.get(address) ?? 0) + change;
    if (count > 0) this.counts.set(address, count);
    else this.counts.delete(address);
  }
}
