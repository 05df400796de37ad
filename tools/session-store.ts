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
  has(tenant: string, sessionId: string): Promise<boolean>;
}
