-- CreateEnum
CREATE TYPE "Revocation" AS ENUM ('REMOVED', 'SIGNED_OUT');

-- AlterTable
ALTER TABLE "RefreshToken" ADD COLUMN     "tokenVersion" INTEGER NOT NULL;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "apiKeyHash" TEXT,
ADD COLUMN     "lastSeenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "ownerId" TEXT;

-- CreateTable
CREATE TABLE "AccountChange" (
    "number" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "revocation" "Revocation",

    CONSTRAINT "AccountChange_pkey" PRIMARY KEY ("number")
);

-- CreateIndex
CREATE INDEX "RefreshToken_expiresAt_idx" ON "RefreshToken"("expiresAt");

-- CreateIndex
CREATE INDEX "User_ownerId_idx" ON "User"("ownerId");

-- CreateIndex
CREATE INDEX "User_kind_lastSeenAt_idx" ON "User"("kind", "lastSeenAt");

-- AddForeignKey
ALTER TABLE "User" ADD CONSTRAINT "User_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;
