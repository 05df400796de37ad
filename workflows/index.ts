export { plan_lookup } from './plan-lookup.js';
export { project_launch } from './project-launch.js';
export { schedule_firing } from './schedule-firing.js';
