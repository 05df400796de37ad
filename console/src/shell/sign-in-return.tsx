import type { ReactNode } from 'react';
import { Navigate, useLoaderData, type LoaderFunctionArgs } from 'react-router';
import { setCredential } from '../api/credential';
import { returnFromIssuer } from '../api/oidc';

export async function loader({ request }: LoaderFunctionArgs): Promise<{ back: string; fault?: string }> {
  const { back, grant, fault } = await returnFromIssuer(request.url);
  if (grant) setCredential(grant.access_token, grant);
  return { back, fault };
}

/** Where an issuer sends the browser. It goes on to the page that was asked for, and leaves no code in the history. */
export function Component(): ReactNode {
  const { back, fault } = useLoaderData<typeof loader>();
  return <Navigate to={back} replace state={fault && { signInFault: fault }} />;
}
