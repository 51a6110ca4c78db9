import { X } from "lucide";

import { button, el } from "./dom";

export interface ToastAction {
  label: string;
  run(): void;
}

/** How long a notice stays unless it is pointed at, in milliseconds. An error stays until it is dismissed or replaced. */
const NOTICE_TIME = 6000;

/** Shows short messages, one of each kind at a time. */
export class Toasts {
  readonly element = el("div", { className: "toasts", ariaLive: "polite" });

  notify(message: string, action?: ToastAction): void {
    removeOnceRead(this.#show(message, "notice", action));
  }

  /** For what comes unasked at any moment, and so must neither displace an answer nor catch the pen. */
  mention(message: string): void {
    removeOnceRead(this.#show(message, "news"));
  }

  report(error: unknown, action?: ToastAction): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#show(error instanceof Error && "code" in error ? asSentence(message) : message, "error", action);
  }

  /** Removes any error, once what failed has been done another way. */
  dismissErrors(): void {
    this.element.querySelectorAll("[role=alert]").forEach((toast) => toast.remove());
  }

  #show(message: string, kind: "notice" | "news" | "error", action?: ToastAction): HTMLElement {
    const role = kind === "error" ? "alert" : "status";
    const toast = el("div", { className: "toast", role }, el("span", {}, message));
    if (action) {
      const onClick = () => {
        toast.remove();
        action.run();
      };
      toast.append(button({ label: action.label, onClick }));
    }
    if (kind !== "news")
      toast.append(button({ label: "Dismiss", icon: X, kind: "icon", onClick: () => toast.remove() }));
    // A plain notice displaces neither an error nor the offer of an action.
    toast.dataset.kind = action ? `${kind}-offer` : kind;
    this.element.querySelector(`[data-kind=${toast.dataset.kind}]`)?.remove();
    this.element.append(toast);
    return toast;
  }
}

function removeOnceRead(toast: HTMLElement): void {
  const timer = setInterval(() => {
    if (toast.matches(":hover, :focus-within")) return;
    clearInterval(timer);
    toast.remove();
  }, NOTICE_TIME);
}

/** The package words its errors as Rust does, with no capital and no full stop. */
export function asSentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith(".") ? "" : ".");
}
