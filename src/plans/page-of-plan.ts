/** Where a person sees the plan in the console. */
export function pageOfPlan(publicUrl: string, planId: string): string {
  return `${publicUrl}/plans/${planId}`;
}
