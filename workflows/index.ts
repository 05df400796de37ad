export { project_launch } from './project-launch.js';
