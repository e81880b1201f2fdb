/** Named timers. Real ones, because `room.clock` ticks only on a patch, and rooms patch only on change. */
export class Timers {
  private readonly running = new Map<string, NodeJS.Timeout>();

  constructor(private readonly guard: (action: () => void) => void) {}

  /** Replaces any timer of that name, and returns the time at which this one is due. */
  set(name: string, delayMs: number, action: () => void): number {
    this.clear(name);
    this.running.set(name, setTimeout(this.guard, delayMs, action));
    return Date.now() + delayMs;
  }

  clear(name: string): void {
    clearTimeout(this.running.get(name));
  }

  clearAll(): void {
    for (const timer of this.running.values()) clearTimeout(timer);
    this.running.clear();
  }
}
