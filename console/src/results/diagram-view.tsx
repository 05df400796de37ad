import { ActionIcon, Anchor, Box, Modal, Skeleton, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ChevronLeft, ChevronRight, Download, Maximize2, Workflow, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useResource } from '../api/use-resource';
import { DiffView } from '../components/diff-view';
import { Failure } from '../components/failure';
import { Fold } from '../components/fold';
import { Loaded } from '../components/loaded';
import { Paged } from '../components/paged';
import { RowText } from '../components/row-text';
import { saveFile } from '../components/save-file';
import { Time } from '../components/time';
import { Visible } from '../components/visible';
import { ResultCard } from './result-card';
import classes from './results.module.css';

interface Picture {
  source: string;
  svg: string;
}

interface Styling {
  version: number;
  plan_id: string | null;
  audit_id: string | null;
  instruction: string;
  summary: string;
  before: string;
  after: string;
  created_at: string;
}

/** Opens at the version that `uri` names. */
export function DiagramView({ uri }: { uri: string }): ReactNode {
  const [diagram = '', named] = uri.split('/versions/');
  const [version, setVersion] = useState(Number(named));
  const [isLarge, { open, close }] = useDisclosure();
  const { data: picture, error, refetch } = useResource<Picture>(`${diagram}/versions/${version}`, { isFixed: true });
  const audits = useResource<{ items: Styling[] }>(`${diagram}/audits`);
  const latest = Math.max(Number(named), audits.data?.items.at(-1)?.version ?? 1);
  const save = (): void => picture && saveFile(`diagram-${version}.svg`, picture.svg);
  const aside = (
    <>
      <Control icon={ChevronLeft} label="Earlier version" isOff={version <= 1} act={() => setVersion(version - 1)} />
      <Text size="xs" c="dimmed" aria-live="polite">
        Version {version} of {latest}
      </Text>
      <Control
        icon={ChevronRight}
        label="Later version"
        isOff={version >= latest}
        act={() => setVersion(version + 1)}
      />
      <Control icon={Maximize2} label="Enlarge" isOff={!picture} act={open} />
      <Control icon={Download} label="Download the SVG" isOff={!picture} act={save} />
    </>
  );
  return (
    <ResultCard icon={Workflow} title="Diagram" aside={aside}>
      {picture && <Canvas picture={picture} version={version} />}
      {!picture && !error && <Skeleton h="12rem" radius={0} role="status" aria-label="Loading" />}
      {error && (
        <Box p="md">
          <Failure error={error} title="The diagram cannot be shown" retry={refetch} />
        </Box>
      )}
      {picture && (
        <Fold summary="D2 source">
          <div className={classes.code}>
            <Visible text={picture.source} multiline />
          </div>
        </Fold>
      )}
      {version > 1 && (
        <Fold summary="Styling audit">
          <Loaded query={audits}>
            {({ items }) => (
              <Paged items={items.filter((styling) => styling.version <= version).reverse()} size={5}>
                {(shown) => shown.map((styling) => <StylingEntry key={styling.version} styling={styling} />)}
              </Paged>
            )}
          </Loaded>
        </Fold>
      )}
      <Modal opened={isLarge} onClose={close} title={`Diagram, version ${version}`} size="90rem">
        {picture && <Canvas picture={picture} version={version} isLarge />}
      </Modal>
    </ResultCard>
  );
}

/** As an image, an SVG can run nothing and reach nothing of the page. */
function Canvas({ picture, version, isLarge }: { picture: Picture; version: number; isLarge?: true }): ReactNode {
  return (
    <div className={classes.canvas} data-large={isLarge}>
      <img
        src={`data:image/svg+xml,${encodeURIComponent(picture.svg.toWellFormed())}`}
        alt={`Diagram, version ${version}. Its D2 source says the same in text.`}
      />
    </div>
  );
}

function Control(props: { icon: LucideIcon; label: string; isOff: boolean; act: () => void }): ReactNode {
  const { icon: Icon, label, isOff, act } = props;
  // Not `disabled`, which would drop the keyboard's focus at the first and the last version.
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      aria-disabled={isOff}
      opacity={isOff ? 0.35 : 1}
      onClick={isOff ? undefined : act}
    >
      <Icon size={16} />
    </ActionIcon>
  );
}

function StylingEntry({ styling }: { styling: Styling }): ReactNode {
  const { version, instruction, summary, before, after, plan_id, audit_id, created_at } = styling;
  return (
    <Stack gap={6} mb="sm">
      <RowText below={<Visible text={summary} />}>
        Version {version}: “<Visible text={instruction} />”
      </RowText>
      <DiffView before={before} after={after} />
      <Text size="xs" c="dimmed">
        <Time at={created_at} exact /> · Audit entry {audit_id ?? 'not recorded yet'}{' '}
        {plan_id && (
          <Anchor component={Link} to={`/plans/${plan_id}`} inherit underline="always">
            Its plan
          </Anchor>
        )}
      </Text>
    </Stack>
  );
}
