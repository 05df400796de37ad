import type { DataSource } from 'typeorm';
import { noteFiring } from '../src/schedules/note-firing.js';

export interface ScheduleActivities {
  note_firing: (scheduleId: string, time: string) => Promise<boolean>;
}

export function createScheduleActivities(database: DataSource): ScheduleActivities {
  return { note_firing: (scheduleId, time) => noteFiring(database.manager, scheduleId, new Date(time)) };
}
