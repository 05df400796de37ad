/** The plans' record, for a server that keeps a record of its own and ties the two together. */
export interface AuditTrail {
  /** By the `audit_id` that a call was given, the `audit_id` of its step's result, which came to be after the call. */
  resultIds(tenant: string, planIds: readonly string[]): Promise<Map<string, string>>;
  /**
   * What the calling plan may do with what the plan `madeBy` left. Whatever a tool returns is shown to every reader of
   * the calling plan, and in a session no person looks at its arguments first.
   */
  rightsOver(tenant: string, madeBy: string, caller: string | undefined): Promise<Rights>;
}

export interface Rights {
  mayRead: boolean;
  /** It may read, and both plans have one requester. */
  isOwn: boolean;
}
