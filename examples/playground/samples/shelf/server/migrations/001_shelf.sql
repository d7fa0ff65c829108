create table things (
  id bigint generated always as identity primary key,
  owner_id text references users on delete cascade,
  title text not null,
  kind text not null check (kind in ('tools', 'kitchen', 'outdoors', 'books'))
);

create table requests (
  id bigint generated always as identity primary key,
  thing_id bigint not null references things on delete cascade,
  borrower_id text not null references users on delete cascade,
  message text not null,
  unique (thing_id, borrower_id)
);

-- The street's own, which have no one owner.
insert into things (title, kind) values
  ('Three-metre ladder', 'tools'),
  ('Jam pan and funnel', 'kitchen'),
  ('Party gazebo', 'outdoors'),
  ('Field guide to garden birds', 'books'),
  ('Pressure washer', 'tools');
