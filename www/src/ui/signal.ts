/** Tells listeners that something happened. */
export class Signal<T = void> {
  readonly #listeners = new Set<(value: T) => void>();

  /** Returns a function that stops listening. */
  on(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: T): void {
    for (const listener of this.#listeners) listener(value);
  }
}
