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
import type { Words } from '../words.js';

const ICONS: Record<string, LucideIcon> = {
  read_file: FileText,
  write_file: FilePlus2,
  edit_file: FilePen,
  delete_file: FileX,
  list_files: FolderTree,
  grep: Search,
  bash: SquareTerminal,
  install_packages: Package,
  read_logs: ScrollText,
  restart_preview: RotateCw,
  check_app: ShieldCheck,
  screenshot: Camera,
  use_app: MousePointerClick,
  add_backend: Database,
  query_database: Database,
  request_secret: KeyRound,
  ask_user: MessageCircleQuestion,
  spawn_subagent: Users,
};

export interface CallDescription {
  icon: LucideIcon;
  order: string;
  done: string;
  subject?: string;
}

/** A call in the user's words. */
export function describeCall(
  { name, input = {}, file }: Pick<CallView, 'name' | 'input' | 'file'>,
  w: Words,
): CallDescription {
  const icon = (Object.hasOwn(ICONS, name) && ICONS[name]) || Wrench;
  const [order, done] = (Object.hasOwn(w.tools, name) && w.tools[name]) || w.otherTool(name);
  const subject = file?.path ?? input.command ?? input.pattern ?? input.packages ?? input.path ?? input.save_as;
  const words = [subject].flat().filter((word) => typeof word === 'string');
  return { icon, order, done, subject: words.join(' ') || undefined };
}
