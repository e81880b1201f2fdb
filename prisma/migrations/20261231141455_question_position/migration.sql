-- CreateIndex
CREATE UNIQUE INDEX "Question_position_key" ON "Question"("position");
