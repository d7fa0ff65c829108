/** Opens the browser's file picker. A menu item can do this, though its menu closes at once. */
export function pickFiles(onPick: (files: File[]) => void, accept = ''): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.addEventListener('change', () => onPick([...(input.files ?? [])]));
  input.click();
}
