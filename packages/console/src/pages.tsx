import type { ReactNode } from "react";
import { Route, Switch, useLocation } from "wouter";
import { BoardPage, type BoardPageProps } from "./boards/board-page.tsx";
import { BoardsPage } from "./boards/boards-page.tsx";
import { NewBoardPage } from "./boards/new-board-page.tsx";
import { HealthPage } from "./health/health-page.tsx";
import { ErasurePage } from "./moderation/erasure-page.tsx";
import { PlayersPage } from "./players/players-page.tsx";
import { CrashBoundary } from "./shell/crash-boundary.tsx";
import { NotFound } from "./shell/not-found.tsx";
import { WebhooksPage } from "./webhooks/webhooks-page.tsx";

export function Pages(): ReactNode {
  const [path] = useLocation();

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
        <Route path="/health" component={HealthPage} />
        <Route path="/erasure" component={ErasurePage} />
        <Route component={NotFound} />
      </Switch>
    </CrashBoundary>
  );
}
