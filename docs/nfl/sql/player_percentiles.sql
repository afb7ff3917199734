-- Each player's rushing and receiving yards: the mean, and the 10th, 50th and 90th percentiles.
-- Parameter: run_id.
SELECT game_id, player_name, team, mean, percentiles
FROM (
    SELECT
        game_id,
        player_id,
        avg(rushing_yards + receiving_yards) AS mean,
        -- The weighted form counts each value, so its memory does not grow with the worlds.
        quantilesExactWeighted(0.1, 0.5, 0.9)(rushing_yards + receiving_yards, 1) AS percentiles
    FROM players
    WHERE run_id = {run_id:String}
    GROUP BY game_id, player_id
) AS yards
INNER JOIN (SELECT * FROM roster WHERE run_id = {run_id:String}) AS names USING (player_id)
ORDER BY mean DESC, player_id
