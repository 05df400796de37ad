import type { ReactNode } from 'react';
import { ChangeView, StoredChange } from './change-view';
import { DiagramView } from './diagram-view';
import { FindingsView } from './findings-view';
import { FixPromptView } from './fix-prompt-view';
import { Change, ChangeResult, DiagramResult, FindingsResult, FixPromptResult } from './shapes';

interface Props {
  /** A plan's outputs, or what a `confirm` step shows. */
  values: unknown;
  /** Leaves out the buttons that make a new plan, where the page offers those itself. */
  readOnly?: boolean;
}

export function hasResultView(values: unknown): boolean {
  const shapes = [DiagramResult, FindingsResult, FixPromptResult, ChangeResult, Change];
  return shapes.some((shape) => shape.safeParse(values).success);
}

/** The diagram, findings, fix prompt or change that these values hold or name. */
export function ResultViews({ values, readOnly = false }: Props): ReactNode {
  const diagram = DiagramResult.safeParse(values).data;
  const findings = FindingsResult.safeParse(values).data;
  const fix = FixPromptResult.safeParse(values).data;
  const stored = ChangeResult.safeParse(values).data;
  const change = Change.safeParse(values).data;
  return (
    <>
      {diagram && <DiagramView key={diagram.diagram_uri} uri={diagram.diagram_uri} />}
      {findings && <FindingsView path={findings.repo_path} findings={findings.findings} />}
      {fix && <FixPromptView path={fix.repo_path} prompt={fix.fix_prompt} readOnly={readOnly} />}
      {change ? <ChangeView change={change} /> : stored && <StoredChange id={stored.change_id} />}
    </>
  );
}
