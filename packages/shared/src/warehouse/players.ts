/** Finds a player in `standing_rows` through its projection by user. */
export const OF_PLAYER = "user_hash = sipHash64({userId:String}) AND user_id = {userId:String}";
