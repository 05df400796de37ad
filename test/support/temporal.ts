import { Client, Connection } from '@temporalio/client';

/** Runs `work` with a client of the system's Temporal. */
export async function withTemporal(system, work) {
  const connection = await Connection.connect({ address: system.info.temporal_address });
  try {
    return await work(new Client({ connection }));
  } finally {
    await connection.close();
  }
}
