export interface SessionOpening {
  /** The plan whose step asks. */
  planId: string;
  title: string;
  /** A repository's path, by which the session can be found. */
  about: string;
}

/** The service's sessions, for a server whose tools start one. */
export interface SessionStore {
  /** The plan's own session, or else a new one of its requester. A repeat gives the same one. */
  open(tenant: string, opening: SessionOpening): Promise<{ session_id: string }>;
  /** Whether the session is one of the plan's requester. */
  isOwn(tenant: string, sessionId: string, planId: string | undefined): Promise<boolean>;
}
