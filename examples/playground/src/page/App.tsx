import { useQuery } from '@tanstack/react-query';
import { KeyRound, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Toaster } from 'sonner';
import { Route, Switch } from 'wouter';
import { hasCode } from './data/client.js';
import { setupQuery } from './data/queries.js';
import { Home } from './home/Home.js';
import { ProjectPage } from './project/ProjectPage.js';
import { Button } from './ui/Button.js';
import { EmptyState, Loading } from './ui/EmptyState.js';
import { useTheme } from './ui/theme.js';
import { useIsWide } from './ui/use-media-query.js';

export function App(): ReactNode {
  const theme = useTheme();
  const clearOfControls = useIsWide() ? 'bottom-right' : 'top-center';
  return (
    <div className="flex h-dvh flex-col">
      <Pages />
      <Toaster theme={theme} position={clearOfControls} toastOptions={{ className: 'font-sans' }} />
    </div>
  );
}

function Pages(): ReactNode {
  const setup = useQuery(setupQuery);
  if (hasCode(setup.error, 'forbidden')) {
    return (
      <EmptyState icon={KeyRound} title="Open the address from your terminal">
        The playground runs code on this computer, so it needs the key at the end of the address that npm start printed.
      </EmptyState>
    );
  }
  if (setup.isPending) return <Loading label="Opening the playground" />;
  if (!setup.data) {
    return (
      <EmptyState
        icon={Unplug}
        title="The playground is not running"
        actions={<Button onPress={() => setup.refetch()}>Try again</Button>}
      >
        Start it again with npm start. Your projects are saved.
      </EmptyState>
    );
  }
  return (
    <Switch>
      <Route path="/projects/:id">{({ id }) => <ProjectPage key={id} projectId={id} setup={setup.data} />}</Route>
      <Route>
        <Home setup={setup.data} />
      </Route>
    </Switch>
  );
}
