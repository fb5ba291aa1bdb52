import type { BoardDefinition } from "@laurel/shared/log";
import { LRUCache } from "lru-cache";
import { cronTimetable } from "./cron.ts";
import { intervalTimetable, type Timetable } from "./timetable.ts";
import { DAY_MS, localDayOf } from "./wall-clock.ts";

export type Schedule = NonNullable<BoardDefinition["schedule"]>;

/** The place of one round in a schedule. */
export interface Slot {
  /** The local date, then how many of the schedule's starts that day has had. */
  name: string;
  startsAt: number;
  endsAt: number;
}

/** Many boards have one schedule, and all need their next round at the same moment. */
const startsByDay = new LRUCache<string, number[]>({
  maxSize: 500_000,
  sizeCalculation: (starts) => starts.length + 50,
});

/** A schedule in a time zone. Its starts cut all of time into periods, whatever its bounds. */
export class Calendar {
  private readonly timetable: Timetable;
  private readonly cacheKey: string;

  constructor(
    readonly schedule: Schedule,
    private readonly zone: string,
  ) {
    this.cacheKey = JSON.stringify([
      "cron" in schedule ? schedule.cron : schedule.everySeconds,
      zone,
    ]);
    this.timetable =
      "cron" in schedule
        ? cronTimetable(schedule.cron, zone)
        : intervalTimetable(schedule.everySeconds, zone);
  }

  /** The start of the period that holds `instant`. */
  periodStart(instant: number): number {
    for (let day = localDayOf(this.zone, instant); ; day = this.timetable.dayBefore(day)) {
      const start = this.startsOn(day).findLast((start) => start <= instant);
      if (start !== undefined) return start;
    }
  }

  /** From `startsAt` to the end of its period: less than a whole one after a change of schedule. */
  slotFrom(startsAt: number): Slot {
    const day = localDayOf(this.zone, startsAt);
    const date = new Date(day).toISOString().slice(0, 10).replaceAll("-", "");
    const number = this.startsOn(day).findLastIndex((start) => start <= startsAt) + 1;

    const name = date + String(number).padStart(4, "0");
    return { name, startsAt, endsAt: this.startAfter(startsAt, day) };
  }

  private startAfter(instant: number, itsDay: number): number {
    // A start that the clocks skip late in one day happens early in the next.
    for (let day = itsDay - DAY_MS; ; day = this.timetable.dayAfter(day)) {
      const start = this.startsOn(day).find((start) => start > instant);
      if (start !== undefined) return start;
    }
  }

  private startsOn(day: number): number[] {
    const key = `${this.cacheKey}${day}`;
    const starts = startsByDay.get(key) ?? this.timetable.startsOn(day);

    startsByDay.set(key, starts);
    return starts;
  }
}
