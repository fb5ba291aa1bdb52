import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Route, Switch, useLocation } from "wouter";
import { AuditLogPage } from "./access/audit-log.tsx";
import { KeysPage } from "./access/keys-page.tsx";
import { BoardPage, type BoardPageProps } from "./boards/board-page.tsx";
import { BoardsPage } from "./boards/boards-page.tsx";
import { NewBoardPage } from "./boards/new-board-page.tsx";
import { Empty } from "./display/empty.tsx";
import { HealthPage } from "./health/health-page.tsx";
import { ErasurePage } from "./moderation/erasure-page.tsx";
import { PlayersPage } from "./players/players-page.tsx";
import { ReviewPage, type ReviewPageProps } from "./review/review-page.tsx";
import { useSession } from "./session/session.ts";
import { CrashBoundary } from "./shell/crash-boundary.tsx";
import { NotFound } from "./shell/not-found.tsx";
import { isOpenTo, sectionAt } from "./shell/sections.ts";
import { WebhooksPage } from "./webhooks/webhooks-page.tsx";

export function Pages(): ReactNode {
  const [path] = useLocation();
  const session = useSession();

  const section = sectionAt(path);
  if (section && !isOpenTo(session, section)) {
    return (
      <Empty icon={Lock} title="This key may not use this page">
        Sign out, and sign in with a key whose role and boards allow it.
      </Empty>
    );
  }

  return (
    <CrashBoundary path={path}>
      <Switch>
        <Route path="/" component={BoardsPage} />
        <Route path="/new-board" component={NewBoardPage} />
        <Route<BoardPageProps> path="/boards/:boardId/:tab?/:roundId?">
          {(params) => <BoardPage key={params.boardId} {...params} />}
        </Route>
        <Route path="/players" component={PlayersPage} />
        <Route path="/webhooks" component={WebhooksPage} />
        <Route path="/keys" component={KeysPage} />
        <Route path="/audit-log" component={AuditLogPage} />
        <Route<ReviewPageProps> path="/review/:boardId?/:roundId?">
          {(params) => <ReviewPage {...params} />}
        </Route>
        <Route path="/health" component={HealthPage} />
        <Route path="/erasure" component={ErasurePage} />
        <Route component={NotFound} />
      </Switch>
    </CrashBoundary>
  );
}
