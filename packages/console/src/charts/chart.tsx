import { Box, useComputedColorScheme } from "@mantine/core";
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  type ChartOptions,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { ReactNode } from "react";
import { Chart as Canvas } from "react-chartjs-2";
import { type ChartData, ChartTable } from "./chart-table.tsx";

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, Filler, Legend, Tooltip);
ChartJs.defaults.font.family = "Inter, system-ui, sans-serif";

const PALETTES = {
  light: { series: ["#129566", "#4c6ef5", "#e8890c"], text: "#5f6b67", grid: "#edf0ef" },
  dark: { series: ["#46c695", "#91a7ff", "#ffc078"], text: "#97a29e", grid: "#252d2a" },
};

type Palette = (typeof PALETTES)["light"];

export interface ChartProps extends ChartData {
  type: "bar" | "line";
  /** Heads the categories in the chart's table. Null where a fuller table stands beside it. */
  heading: string | null;
  /** Lays bars on their side, where each has room for its label. */
  sideways?: boolean;
  height?: number;
  /** Draws small values at the top, as ranks are. */
  ranks?: boolean;
}

function optionsOf(props: ChartProps, palette: Palette): ChartOptions<"bar" | "line"> {
  const { series, ranks, sideways } = props;
  const [categoryAxis, valueAxis] = sideways ? (["y", "x"] as const) : (["x", "y"] as const);

  return {
    indexAxis: categoryAxis,
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", axis: categoryAxis, intersect: false },
    plugins: {
      legend: {
        display: series.length > 1,
        align: "end",
        labels: { color: palette.text, boxWidth: 10, boxHeight: 10 },
      },
    },
    scales: {
      [categoryAxis]: {
        grid: { display: false },
        border: { color: palette.grid },
        ticks: { color: palette.text, maxRotation: 0, autoSkip: !sideways, autoSkipPadding: 20 },
      },
      [valueAxis]: {
        reverse: ranks,
        min: ranks ? 1 : undefined,
        beginAtZero: !ranks,
        grid: { color: palette.grid },
        border: { display: false },
        ticks: { color: palette.text, precision: 0, maxTicksLimit: 6 },
      },
    },
  };
}

export function Chart(props: ChartProps): ReactNode {
  const { label, type, heading, categories, series, ranks, height = 240 } = props;
  const palette = PALETTES[useComputedColorScheme()];

  const datasets = series.map(({ name, values }, index) => {
    const color = palette.series[index % palette.series.length];
    const bar = { backgroundColor: color, borderRadius: 3, maxBarThickness: 44 };
    const line = {
      borderColor: color,
      backgroundColor: `${color}22`,
      pointBackgroundColor: color,
      borderWidth: 2,
      pointRadius: values.length > 20 ? 0 : 2.5,
      fill: !ranks,
      clip: false as const,
    };
    return { label: name, data: values, ...(type === "bar" ? bar : line) };
  });

  return (
    <>
      <Box pos="relative" h={height}>
        <Canvas
          type={type}
          aria-label={label}
          data={{ labels: categories, datasets }}
          options={optionsOf(props, palette)}
        />
      </Box>
      {heading && <ChartTable {...props} heading={heading} />}
    </>
  );
}
