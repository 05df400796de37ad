import '@xyflow/react/dist/style.css';
import { Box, Card, Text } from '@mantine/core';
import { Background, Controls, Handle, Position, ReactFlow, type NodeProps } from '@xyflow/react';
import { createContext, useContext, useMemo, type ReactNode } from 'react';
import type { Plan, Preview, Step } from '../../api/client';
import { colorOf } from '../../components/status-badge';
import { StatusIcon } from '../../components/status-icon';
import { Visible } from '../../components/visible';
import { layOut } from './layout';
import classes from './run.module.css';
import { doneOfAll, statusOfAll } from './tally';

/** The layout is made once. Each box reads its live steps from here. */
const StepsOfNodes = createContext(new Map<string, Step[]>());
const NODE_TYPES = { box: StepBox };
const FIT = { padding: '24px', maxZoom: 1 } as const;

interface Props {
  plan: Plan;
  preview: Preview;
  nameOf: (step: Step) => string;
  onOpen: (stepId: string) => void;
  onSearch: (text: string) => void;
}

export function RunGraph({ plan, preview, nameOf, onOpen, onSearch }: Props): ReactNode {
  const drawing = useMemo(() => layOut(preview), [preview]);
  if (!drawing) {
    return (
      <Card c="dimmed" fz="sm" ta="center">
        {preview.manifest.steps.length === 0 ? 'This run makes no call.' : 'This plan has too many modules to draw.'}
      </Card>
    );
  }
  const steps = Map.groupBy(plan.steps, drawing.isByModule ? ({ module }) => module : nameOf);
  const open = (id: string): void => {
    const [first, second] = steps.get(id) ?? [];
    if (second) onSearch(`${id}.`);
    else if (first) onOpen(first.id);
  };
  return (
    <Card
      padding={0}
      h={Math.max(drawing.height + 96, 240)}
      className={classes.graph}
      role="figure"
      aria-label="The steps as a graph"
    >
      <StepsOfNodes value={steps}>
        <ReactFlow
          key={preview.digest}
          defaultNodes={drawing.nodes}
          defaultEdges={drawing.edges}
          nodeTypes={NODE_TYPES}
          onNodeClick={(_, { id }) => open(id)}
          fitView
          fitViewOptions={FIT}
          minZoom={0.2}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnScroll={false}
          preventScrolling={false}
        >
          <Background color="var(--mantine-color-default-border)" size={1.5} />
          <Controls showInteractive={false} fitViewOptions={FIT} />
        </ReactFlow>
      </StepsOfNodes>
    </Card>
  );
}

function StepBox({ id }: NodeProps): ReactNode {
  const steps = useContext(StepsOfNodes).get(id) ?? [];
  const only = steps.length === 1 ? steps[0] : undefined;
  const status = steps.length > 0 ? statusOfAll(steps) : 'skipped';
  const standsOut = ['running', 'waiting', 'failed', 'unknown'].includes(status);
  return (
    <div
      className={classes.node}
      style={standsOut ? { borderColor: `var(--mantine-color-${colorOf(status)}-filled)` } : undefined}
    >
      <StatusIcon status={status} />
      <Box miw={0}>
        <Text size="xs" fw={500} truncate>
          <Visible text={only?.title ?? id} />
        </Text>
        <Text fz={10} c="dimmed" ff="monospace" truncate>
          <Visible text={only?.tool ?? doneOfAll(steps)} />
        </Text>
      </Box>
      <Handle type="target" position={Position.Top} />
      <Handle type="source" position={Position.Bottom} />
    </div>
  );
}
