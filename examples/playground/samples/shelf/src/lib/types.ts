export const KINDS = ['tools', 'kitchen', 'outdoors', 'books'] as const;

export interface Thing {
  id: number;
  title: string;
  kind: (typeof KINDS)[number];
  owner: string | null;
  isMine: boolean;
  isAsked: boolean;
}

export interface BorrowRequest {
  id: number;
  title: string;
  borrower: string;
  message: string;
}
