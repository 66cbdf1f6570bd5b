import { useConnection } from '../link/connection.ts';
import { NoticeList } from '../ui/notice-list.tsx';
import { Questions } from '../ui/questions.tsx';
import { hrefOf, useRoute } from '../ui/route.ts';
import styles from './app.module.css';
import { Banners } from './banners.tsx';
import { Fence } from './fence.tsx';
import { SignIn } from './sign-in.tsx';
import { TopBar } from './top-bar.tsx';
import { useSections, VIEWS } from './views.ts';

/** A phone has no room for all of a view's tabs. */
const reveal = (tab: Element | null) => tab?.scrollIntoView({ block: 'nearest', inline: 'center' });

export function App() {
  const [viewId, sectionId] = useRoute();
  const state = useConnection((connection) => connection.state);
  const ready = useConnection(({ live }) => live !== undefined);
  const view = VIEWS.find(({ id }) => id === viewId) ?? VIEWS[0];
  const sections = useSections(view);
  const section = sections.find(({ id }) => id === sectionId) ?? sections[0];
  return (
    <div className={styles.app} data-connection={state}>
      {ready && <TopBar view={view} />}
      <Banners />
      {ready && sections.length > 1 && (
        <nav aria-label={view.label} className={styles.sections}>
          {sections.map(({ id, label }) => (
            <a
              key={id}
              ref={id === section?.id ? reveal : undefined}
              href={hrefOf(view.id, id)}
              aria-current={id === section?.id ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
      )}
      {ready && section && (
        <main key={`${view.id}/${section.id}`}>
          <Fence>
            <section.Page />
          </Fence>
        </main>
      )}
      <Questions />
      {state === 'needs-token' && <SignIn />}
      <NoticeList />
    </div>
  );
}
