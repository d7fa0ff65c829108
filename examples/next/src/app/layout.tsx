import '@buildloop/react/styles.css';

export default ({ children }: React.PropsWithChildren): React.ReactNode => (
  <html lang="en">
    <body style={{ margin: 0 }}>{children}</body>
  </html>
);
