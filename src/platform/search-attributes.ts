/** Apart from the Temporal client, so that set-up and the embedded server can name them without loading it. */
export const SEARCH_ATTRIBUTES = {
  plan: 'LaunchgatePlanId',
  tenant: 'LaunchgateTenant',
  capsule: 'LaunchgateCapsule',
} as const;

export const SEARCH_ATTRIBUTE_NAMES: readonly string[] = Object.values(SEARCH_ATTRIBUTES);
