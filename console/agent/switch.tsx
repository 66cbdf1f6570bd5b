import { usePreferences } from '../link/preferences.ts';
import { Switch } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { modelContext } from './offer.ts';

export function BrowserAgent() {
  const offersTools = usePreferences((preferences) => preferences.offersTools);
  return (
    <Panel title="This browser’s agent">
      <Switch
        label="Offer it the console’s tools (WebMCP)"
        checked={offersTools}
        onChange={(on) => usePreferences.setState({ offersTools: on })}
      />
      <p className="muted">
        {modelContext
          ? 'It can do what an agent without a token can, and asks before it changes your screen.'
          : 'This browser has no WebMCP here, so nothing is on offer.'}
      </p>
    </Panel>
  );
}
