import type { ComponentType } from 'react';

/** A tab of a view. Its page gets the whole height below the bars, which scrolls if it takes more. */
export interface Section {
  id: string;
  label: string;
  Page: ComponentType;
}
