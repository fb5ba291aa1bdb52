interface Caller<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

const MAX_BATCH = 256;
const MAX_BATCHES_IN_FLIGHT = 2;
/** A batch of this size leaves at once, so that the store works while the next is being read. */
const WORTHWHILE_BATCH = 32;
const MAX_WORTHWHILE_IN_FLIGHT = 6;

/**
 * Joins concurrent questions into one call to a store. A lone question leaves at once; under load,
 * questions gather while earlier calls are in flight. Nobody is answered by a call that left
 * before they asked, so a read always sees the writes before it.
 */
export class Coalescer<Question, Answer> {
  private readonly waiting: Caller<Question, Answer>[] = [];
  private inFlight = 0;
  private scheduled = false;

  /** `answerAll` gives one answer for each question, in order. */
  constructor(
    private readonly answerAll: (questions: Question[]) => Promise<Answer[]>,
    private readonly worthwhile: number = WORTHWHILE_BATCH,
  ) {}

  ask(question: Question): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ question, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.waiting.length >= this.worthwhile && this.inFlight < MAX_WORTHWHILE_IN_FLIGHT) {
      return void this.send();
    }
    if (this.scheduled || this.waiting.length === 0) return;
    if (this.inFlight >= MAX_BATCHES_IN_FLIGHT) return;

    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      if (this.waiting.length > 0 && this.inFlight < MAX_BATCHES_IN_FLIGHT) void this.send();
    });
  }

  private async send(): Promise<void> {
    const callers = this.waiting.splice(0, MAX_BATCH);
    this.inFlight += 1;
    this.schedule();

    try {
      const answers = await this.answerAll(callers.map((caller) => caller.question));
      callers.forEach((caller, index) => caller.resolve(answers[index]!));
    } catch (error) {
      // Those still waiting would meet the same fault, each after a timeout of its own.
      for (const caller of [...callers, ...this.waiting.splice(0)]) caller.reject(error);
    }
    this.inFlight -= 1;
    this.schedule();
  }
}

/** Turns a function that answers many questions with one call to a store into one that is asked each. */
export function joined<Store extends object, Question, Answer>(
  answerAll: (store: Store, questions: Question[]) => Promise<Answer[]>,
): (store: Store, question: Question) => Promise<Answer> {
  const coalescers = new WeakMap<Store, Coalescer<Question, Answer>>();

  return (store, question) => {
    if (!coalescers.has(store))
      coalescers.set(store, new Coalescer((all) => answerAll(store, all), MAX_BATCH));
    return coalescers.get(store)!.ask(question);
  };
}
