/** The plans' record, for a server that keeps a record of its own and ties the two together. */
export interface AuditTrail {
  /** By the `audit_id` that a call was given, the `audit_id` of its step's result, which came to be after the call. */
  resultIds(tenant: string, planIds: readonly string[]): Promise<Map<string, string>>;
}
