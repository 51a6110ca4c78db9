import { Signal } from "./signal";

/** Tells the app's other windows that a stored record has changed. A window does not receive its own messages. */
export class WindowChannel {
  readonly received = new Signal();
  readonly #channel: BroadcastChannel;

  constructor(name: string) {
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = () => this.received.emit();
  }

  notifyOthers(): void {
    this.#channel.postMessage(null);
  }
}
