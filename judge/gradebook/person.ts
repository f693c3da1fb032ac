export type LearningSystem = "moodle" | "canvas" | "brightspace" | "blackboard" | "dodona";

/** Someone who handed in work, with all that is known to tell them from the others. */
export interface Person {
  /** As it was given. Canvas gives only the letters, in lower case and the last name first. */
  name: string;
  /** Where `id` comes from, which says what it may be compared with. None for a plain folder or the site. */
  system?: LearningSystem;
  /** Moodle's participant, Canvas's or Dodona's user id, Brightspace's first number, or the site's own id. */
  id?: string;
  userName?: string;
  email?: string;
  /** The name and the id are a group's, so they say nothing about any one row of a sheet. */
  isGroup?: boolean;
}
