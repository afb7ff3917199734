-- Each game's chances and mean line. Parameter: run_id.
SELECT
    game_id,
    avg(margin > 0) AS home_win,
    avg(margin < 0) AS away_win,
    avg(margin = 0) AS tie,
    avg(margin) AS mean_margin,
    avg(total) AS mean_total
FROM games
WHERE run_id = {run_id:String}
GROUP BY game_id
ORDER BY game_id
