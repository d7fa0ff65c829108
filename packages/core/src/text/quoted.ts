const CLOSING_TAG =
  /<(?=\/(?:project|stack|files?|instructions|preview_down|preview_errors|publish_failed|site_log|selection|check_failed|compile_errors|earlier_\w+|changed_files|user_edits|findings|transcript)>)/g;

/** Keeps a project's or a model's text from closing the block that it is shown in and passing for the user's words. */
export function quoted(text: string): string {
  return text.replace(CLOSING_TAG, '&lt;');
}
