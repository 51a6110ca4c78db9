// Small choices that outlive a visit. A browser that blocks storage just forgets them.

export function preference(name: string): string | null {
  try {
    return localStorage.getItem(`chalkwork.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`chalkwork.${name}`, value);
  } catch {
    // The choice still holds for this visit.
  }
}
