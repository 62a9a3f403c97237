import { useLayoutEffect, useState } from "preact/hooks";

/** A source of events, which calls each of its listeners. */
export class Channel<T> {
  private readonly listeners = new Set<(value: T) => void>();

  /** Returns the function that stops listening. */
  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(value: T): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}

/** A value that the whole page shares. */
export class Store<T> extends Channel<T> {
  constructor(public value: T) {
    super();
  }

  override send(value: T): void {
    this.value = value;
    super.send(value);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, setValue] = useState(store.value);
  useLayoutEffect(() => {
    setValue(store.value);
    return store.listen(setValue);
  }, [store]);
  return store.value;
}
