-- The home team covers, the game goes under, and a passer reaches his yards, all in one world.
-- Parameters: run_id, game_id, margin, total, player_name, passing_yards.
SELECT
    avg(
        margin > {margin:Float64}
        AND total < {total:Float64}
        AND passing_yards >= {passing_yards:Float64}
    ) AS probability
FROM games
INNER JOIN (
    SELECT world, passing_yards
    FROM players
    WHERE run_id = {run_id:String}
        AND game_id = {game_id:String}
        AND player_id IN (
            SELECT player_id
            FROM roster
            WHERE run_id = {run_id:String} AND player_name = {player_name:String}
        )
) AS passer USING (world)
WHERE run_id = {run_id:String} AND game_id = {game_id:String}
