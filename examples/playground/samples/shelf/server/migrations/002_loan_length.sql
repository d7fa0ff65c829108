alter table things add column days integer not null default 7 check (days > 0);
