import { Code, Stack, Tabs, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Facts } from '../../components/facts';
import { Fold } from '../../components/fold';
import { Paged } from '../../components/paged';
import { RowText } from '../../components/row-text';
import { Rows } from '../../components/rows';
import { Visible } from '../../components/visible';
import { EffectBadge, effectOf } from '../review/effects';
import { BlastRadius } from './blast-radius';
import type { Tool } from './use-servers';

export function ToolRows({ tools }: { tools: Tool[] }): ReactNode {
  return (
    <Rows>
      <Paged items={tools}>{(shown) => shown.map((tool) => <ToolRow key={tool.name} tool={tool} />)}</Paged>
    </Rows>
  );
}

function ToolRow({ tool }: { tool: Tool }): ReactNode {
  const { name, description, input_schema, output_schema } = tool;
  const opening = /^.{0,160}?\.(?=\s|$)|^.{0,160}/.exec(description.trim())?.[0] ?? '';
  const summary = (
    <>
      <RowText below={opening && <Visible text={opening} />} isWhole>
        <Visible text={name} />
      </RowText>
      <EffectBadge effect={effectOf({ ...tool, tool: name })} />
    </>
  );
  return (
    <Fold summary={summary}>
      <Stack>
        {description.trim() !== opening && (
          <Text size="sm">
            <Visible text={description} multiline />
          </Text>
        )}
        <Facts
          of={{
            'After a lost answer': tool.repeatable ? 'Safe to call again' : 'Not called again',
            'May run unattended': tool.unattended ? 'Yes' : 'No',
            'Cost of a call': tool.cost > 0 && tool.cost,
            'Tokens of a call': tool.tokens > 0 && tool.tokens,
          }}
        />
        <Tabs defaultValue="radius" keepMounted={false}>
          <Tabs.List mb="sm">
            <Tabs.Tab value="radius">Blast radius</Tabs.Tab>
            <Tabs.Tab value="input">Input</Tabs.Tab>
            {output_schema && <Tabs.Tab value="output">Output</Tabs.Tab>}
          </Tabs.List>
          <Tabs.Panel value="radius">
            <BlastRadius tool={name} />
          </Tabs.Panel>
          {Object.entries({ input: input_schema, output: output_schema }).map(([side, schema]) => (
            <Tabs.Panel key={side} value={side}>
              <Code block>
                <Visible text={JSON.stringify(schema ?? {}, null, 2)} multiline />
              </Code>
            </Tabs.Panel>
          ))}
        </Tabs>
      </Stack>
    </Fold>
  );
}
