import type { CallView } from '@buildloop/core/client';
import {
  Camera,
  Database,
  FilePen,
  FilePlus2,
  FileText,
  FileX,
  FolderTree,
  KeyRound,
  type LucideIcon,
  MessageCircleQuestion,
  MousePointerClick,
  Package,
  RotateCw,
  ScrollText,
  Search,
  ShieldCheck,
  SquareTerminal,
  Users,
  Wrench,
} from 'lucide-react';

/** Its icon, and its verb as an order and as done. */
const TOOLS: Record<string, [LucideIcon, string, string]> = {
  read_file: [FileText, 'Read', 'Read'],
  write_file: [FilePlus2, 'Write', 'Wrote'],
  edit_file: [FilePen, 'Edit', 'Edited'],
  delete_file: [FileX, 'Delete', 'Deleted'],
  list_files: [FolderTree, 'List files', 'Listed files'],
  grep: [Search, 'Search for', 'Searched for'],
  bash: [SquareTerminal, 'Run', 'Ran'],
  install_packages: [Package, 'Install', 'Installed'],
  read_logs: [ScrollText, 'Read the logs', 'Read the logs'],
  restart_preview: [RotateCw, 'Restart the preview', 'Restarted the preview'],
  check_app: [ShieldCheck, 'Check the app', 'Checked the app'],
  screenshot: [Camera, 'Look at the app', 'Looked at the app'],
  use_app: [MousePointerClick, 'Try the app', 'Tried the app'],
  add_backend: [Database, 'Add a server and a database', 'Added a server and a database'],
  query_database: [Database, 'Read the data', 'Read the data'],
  request_secret: [KeyRound, 'Ask for a key', 'Asked for a key'],
  ask_user: [MessageCircleQuestion, 'Ask', 'Asked'],
  spawn_subagent: [Users, 'Research', 'Researched'],
};

export interface CallDescription {
  icon: LucideIcon;
  order: string;
  done: string;
  subject?: string;
}

/** A call in the user's words. A tool of your own gets its name until you add it above. */
export function describeCall({ name, input = {}, file }: Pick<CallView, 'name' | 'input' | 'file'>): CallDescription {
  const [icon, order, done] = (Object.hasOwn(TOOLS, name) && TOOLS[name]) || [Wrench, `Use ${name}`, `Used ${name}`];
  const subject = file?.path ?? input.command ?? input.pattern ?? input.packages ?? input.path ?? input.save_as;
  const words = [subject].flat().filter((word) => typeof word === 'string');
  return { icon, order, done, subject: words.join(' ') || undefined };
}
