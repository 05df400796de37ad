import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import type { Me } from '../api/client';

/** An entry of the navigation, with its pages. The service must know each path too: see console-files.ts. */
export interface Place {
  label: string;
  path: string;
  icon: LucideIcon;
  /** Offered only to those who have it. */
  role?: Me['roles'][number];
  /** Stands beside the label. */
  Count?: ComponentType;
  routes: RouteObject[];
}
