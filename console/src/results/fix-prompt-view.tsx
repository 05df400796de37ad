import { Box, Button } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSignedIn } from '../api/client';
import { CopyButton } from '../components/copy-button';
import { Failure } from '../components/failure';
import { Visible } from '../components/visible';
import { ResultCard } from './result-card';
import classes from './results.module.css';

export function FixPromptView(props: { path: string; prompt: string; readOnly: boolean }): ReactNode {
  const { path, prompt, readOnly } = props;
  const { launchgate, can } = useSignedIn();
  const navigate = useNavigate();
  const [idempotencyKey] = useState(randomId);
  const answers = { repo_path: path, change_plan: prompt };
  const send = useMutation({
    mutationFn: () =>
      launchgate.analyze({ prompt: 'Apply a fix prompt', capsule: 'change_plan_v1', answers }, { idempotencyKey }),
    onSuccess: ({ plan_id }) => navigate(`/plans/${plan_id}`),
  });
  const aside = (
    <>
      <CopyButton text={prompt} />
      {!readOnly && can('requester') && (
        <Button variant="default" size="xs" loading={send.isPending} onClick={() => send.mutate()}>
          Make a change plan
        </Button>
      )}
    </>
  );
  return (
    <ResultCard icon={Wrench} title="Fix prompt" aside={aside}>
      {send.error && (
        <Box p="md">
          <Failure error={send.error} title="No plan was made" />
        </Box>
      )}
      <Box p="md" className={classes.code}>
        <Visible text={prompt} multiline />
      </Box>
    </ResultCard>
  );
}
